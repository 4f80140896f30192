"""DreamerV3 (Hafner et al., 2023, "Mastering Diverse Domains through World Models")."""
