"""A job that only takes up a place in a queue."""


class IdleJob:
    def __init__(self):
        self.efforts = []

    def run(self, plugin, effort):
        self.efforts.append(effort)
        return []

    def read(self, plugin, lines):
        return None
