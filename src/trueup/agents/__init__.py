"""One module an agent: the files that it reads."""
