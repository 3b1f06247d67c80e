from support.projects import any_project, cli, project

__all__ = ["any_project", "cli", "project"]
