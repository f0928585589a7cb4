from harness.needs import need_compiled_solver

need_compiled_solver()
