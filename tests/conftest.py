import signal

from hypothesis import settings

# A shell ignores SIGINT in what it starts in the background, and every daemon would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
