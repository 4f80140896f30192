"""One typed tree of settings for YAML files, `--set` and Python keywords."""
