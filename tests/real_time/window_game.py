"""A desktop game with no API: `python window_game.py [--log FILE] [--bug NAME] [--title TITLE]`.

A lamp is lit on the left or the right. Holding that arrow scores. After a second it is over, until Enter is pressed.
"""

import argparse
import os
import random
import time
from pathlib import Path

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame

SIZE = 160, 120
SCORE_BOX = 0, 0, 160, 30
OVER_BOX = 60, 50, 40, 20
SECONDS = 1.0


def draw_score(surface, text):
    pygame.font.init()
    surface.blit(pygame.font.Font(None, 28).render(text, True, "yellow"), (4, 4))


def main(options):
    pygame.display.init()
    pygame.display.set_caption(options.title)
    screen = pygame.display.set_mode(SIZE)
    log = Path(options.log).open("a", buffering=1)  # noqa: SIM115
    print("launch", os.getpid(), file=log)
    began = None
    score = frame = lamp = 0
    while True:
        for event in pygame.event.get():
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                print("down" if event.type == pygame.KEYDOWN else "up", pygame.key.name(event.key), file=log)
            if event.type == pygame.MOUSEBUTTONDOWN:
                print("click", *event.pos, file=log)
            if event.type == pygame.KEYDOWN and event.key == pygame.K_RETURN:
                began = time.monotonic()
                score = 0
        is_over = began is None or time.monotonic() - began > SECONDS
        if is_over and began and options.bug == "crash":
            raise SystemExit("out of lamps")
        if is_over and began and options.bug == "freeze":
            time.sleep(3600)
        if is_over and began and options.bug == "no ending":
            began = time.monotonic() + 3600
            score = 0
            continue
        held = pygame.key.get_pressed()
        side = 0 if options.bug == "deaf" else held[pygame.K_RIGHT] - held[pygame.K_LEFT]
        frame += 1
        if frame % 12 == 0:
            lamp = random.choice([-1, 1])
        is_attracting = began and began > time.monotonic()
        if not (is_over or is_attracting) and frame % 4 == 0 and (side == lamp or options.bug == "no ending"):
            score += 1
        screen.fill("black")
        draw_score(screen, str(score))
        screen.fill("red", (70 + 50 * lamp, 80, 20, 10))
        screen.fill("green", (70 + 50 * side, 100, 20, 10))
        if is_over:
            screen.fill("blue", OVER_BOX)
        pygame.display.flip()
        time.sleep(1 / 60)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--log", default=os.devnull)
    parser.add_argument("--bug", default="")
    parser.add_argument("--title", default="Lamp Catcher")
    main(parser.parse_args())
