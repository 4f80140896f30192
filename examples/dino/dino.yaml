# Chrome's dinosaur game. `python build.py` makes its page.
page: game/index.html
picture: {box: [0, 0, 450, 150], size: [96, 36], grey: true}
keys: [space]
readings:
  score: {js: Runner.instance_.distanceRan * 0.025}
  crashed: {js: Runner.instance_.crashed}
reward: gain(score)
ending: crashed
start:
  - {press: space, until: score > 0}
restart:
  - {press: enter}
