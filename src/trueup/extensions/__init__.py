"""Plugins, skills, hooks and MCP configuration."""
