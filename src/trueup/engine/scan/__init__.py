"""The scan: what a project is made of. `survey` gathers it, with one module a question."""
