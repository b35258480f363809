"""What learns to choose theorems. Each module imports torch only when it is itself imported.

GeoDRL, in reading order: environment, network, agent, rollouts, memory, config, demonstrations, dqn, hindsight.
The evolution paper's cGAN: gan, gan_training. The other modules are plumbing and ablations.
"""
