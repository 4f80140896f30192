# The game without its wrappers, which only guard against illegal moves; the action mask rules those out.
env: pettingzoo.classic.connect_four.connect_four:raw_env
steps: 1_200_000
envs: 64
lineup:
  - {seats: {}, odds: 4}
  - seats: {player_0: past}
  - seats: {player_1: past}
policies:
  past: {kind: past, every: 150_000, keep: 8}
net: {encoders: {observation: mlp}, hidden: [128, 128], activation: relu, normalise: false}
# Without this much entropy, self-play narrows to a few openings and is lost anywhere else.
ppo: {rollout: 64, minibatch: 512, epochs: 3, gamma: 0.9, lr: {start: 2e-3, end: 3e-4}, entropy: 0.2}
