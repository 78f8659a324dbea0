"""Accuracy, speed and size, beside the real peers."""
