"""`dead-path` and `dead-command` for the hooks, tools and MCP servers that a repository configures."""

from collections.abc import Mapping

from trueup.model.verdicts import Verdict
from trueup.rules.evidence.extension_files import plugin_documents, settings_documents
from trueup.rules.inspection import Inspection


def verdicts(inspection: Inspection) -> Mapping[str, list[Verdict]]:
    """Keyed by the two rules' names."""
    by_rule: dict[str, list[Verdict]] = {"dead-path": [], "dead-command": []}
    settings = [document for document in inspection.shared(settings_documents) if document.may_run_commands]
    plugins = inspection.shared(plugin_documents)
    if settings or plugins:
        from trueup.rules.evidence.extension_scripts import of_plugin, of_settings

        rulings = [ruling for document in settings for ruling in of_settings(inspection, document)]
        rulings += [ruling for document in plugins for ruling in of_plugin(inspection, document)]
        for rule, verdict in rulings:
            by_rule[rule].append(verdict)
    return by_rule
