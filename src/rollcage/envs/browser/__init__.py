"""`browser:FILE.yaml`: a web game in Chromium, on a clock and random numbers of ours."""
