"""Synthesis with the YoWASP tools."""
