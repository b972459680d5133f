"""The cocotb benches, their drivers, monitors and coverage, and the simulator runner."""
