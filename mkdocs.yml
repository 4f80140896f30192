# The manual as a site. `make site` builds it with Zensical.
site_name: Rollcage
site_dir: build/site
use_directory_urls: false

theme:
  font: false  # the default fonts come from another host
  features:
    - navigation.sections
    - navigation.footer
    - content.code.copy
    - search.highlight

validation:
  links:
    not_found: warn
    anchors: warn

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            heading_level: 2
            show_root_toc_entry: false
            show_source: false
            show_if_no_docstring: true
            separate_signature: true
            show_signature_annotations: true
            members_order: source
            filters: ["!^_"]
            docstring_section_style: list
            show_labels: false
            summary: {functions: true, classes: true}

nav:
  - Home: index.md
  - Tutorial: tutorial.md
  - Connect a game:
      - Your own environment: environments.md
      - Godot: godot.md
      - Unity: unity.md
      - Real-time, desktop and web games: real-time.md
      - Many agents: agents.md
      - Board and card games: opponents.md
      - Batched and JAX games: batched.md
      - From Stable-Baselines3 or RLlib: migrating.md
  - Train:
      - Training: training.md
      - Watching and playing: watching.md
      - Crashes and hangs: faults.md
      - Hooks: hooks.md
      - Several machines: ray.md
  - Improve the agent:
      - It isn't learning: diagnosis.md
      - Which algorithm: algorithms.md
      - Networks: networks.md
      - Curricula and wrappers: steering.md
      - Recording and cloning: recording.md
      - Dreamer: dreamer.md
      - Sweeps and reports: sweeps.md
  - Test a game:
      - Playtesting: playtesting.md
  - Ship:
      - Export: export.md
  - Reference:
      - Settings: settings.md
      - Python API: api.md
      - File formats: formats.md
      - Benchmarks: benchmarks.md
      - Glossary: glossary.md
      - Architecture: architecture.md
      - Contributing: contributing.md
