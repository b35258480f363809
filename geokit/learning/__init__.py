"""What learns to choose theorems. Each module imports torch only when it is itself imported."""
