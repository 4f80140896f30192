# Both cooks have the same spaces, so they share one policy.
env: kitchen.py:Kitchen
steps: 1_500_000
envs: 32
record: true
shaping: {key: shaped, weight: [[0, 1], [1_000_000, 0]]}
net: {normalise: false}  # every input is already between 0 and 1
ppo: {rollout: 128, minibatch: 1024, epochs: 4, lr: 2e-3, entropy: 0.03}
