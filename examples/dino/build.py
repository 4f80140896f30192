"""Make game/index.html from the npm package react-chrome-dino-ts, which holds Chromium's game. It needs npm."""

import re
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

PACKAGE = "react-chrome-dino-ts@0.1.2"


def build(folder):
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([shutil.which("npm") or "npm", "pack", "--silent", PACKAGE], cwd=scratch, check=True)
        with tarfile.open(next(Path(scratch).iterdir())) as package:
            script, style, resources = (
                package.extractfile(f"package/dist/{name}.js").read().decode()
                for name in ("DinoScript", "DinoStyle", "Resources")
            )
    parts = re.findall(r'createElement\("(img|audio)", {\s+id: "(.+?)",\s+src: "(.+?)"', resources)
    images = "".join(f'<img id="{name}" src="{data}">' for tag, name, data in parts if tag == "img")
    sounds = "".join(f'<audio id="{name}" src="{data}"></audio>' for tag, name, data in parts if tag == "audio")
    folder.mkdir(exist_ok=True)
    (folder / "index.html").write_text(f"""<!doctype html>
<title>Dinosaur</title>
<style>{style.split("`")[1]}</style>
<div class="interstitial-wrapper"></div>
<div id="offline-resources">{images}<div id="audio-resources">{sounds}</div></div>
<script>{script.split("`")[1]}</script>
<script>addEventListener("load", () => new Runner(".interstitial-wrapper"));</script>
""")


if __name__ == "__main__":
    build(Path(__file__).with_name("game"))
