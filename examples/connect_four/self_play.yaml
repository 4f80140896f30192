env: pettingzoo.classic.connect_four.connect_four:raw_env
steps: 1_500_000
envs: 64
net: {encoders: {observation: mlp}, hidden: [128, 128], activation: relu, normalise: false}
ppo: {rollout: 64, minibatch: 512, epochs: 3, gamma: 0.95, entropy: 0.05}
