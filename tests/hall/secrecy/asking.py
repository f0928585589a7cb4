"""Every command of the protocol, aimed at a table whose deals are to stay secret."""

from marias.frontends.line.dispatch import ROWS
from marias.protocol.grammar import usage

PASSWORD = "long-enough"

# Those that change much come last, and the ones that end the session end the list.
LINES = f"""\
serv hello 2
serv newClient {{name}}
serv changeName {{name}}
serv login {{name}} {PASSWORD}
serv resume 0123456789abcdef
serv device {"d" * 32}
serv ping
info skore
lobby games
lobby list
lobby who
lobby adjourned
history deals {{name}}
history deals {{name}} {{deal}}
history show {{deal}}
history matches {{name}}
history sheet {{match}}
history stats {{name}}
history top voleny
coach hint
coach review {{deal}}
coach retry {{deal}} 1
tournament list
tournament history {{name}}
tournament show {{id}}
tournament standings {{id}}
tournament seating {{id}} 1
tournament compare {{id}}
tournament compare {{id}} 1
tournament hide {{id}}
daily show
chat table hello
chat lobby hello
chat to {{name}} hello
chat mute {{name}}
chat muted
chat unmute {{name}}
lobby watch {{table}}
lobby join {{table}}
fair add ff
table claim
table giveUp
table lastRound
table adjourn
table end
table rematch
lobby bot
lobby dismiss {{name}}
lobby start
tournament result {{id}} 1 {{number}} {{name}}:0
tournament correct {{id}} 1 {{name}}:0 to hear the old result
tournament say {{id}} hello
tournament enter {{id}} Zdena
tournament extend {{id}} 5
tournament close {{id}} 9
tournament pause {{id}}
tournament resume {{id}}
tournament start {{id}}
tournament join {{id}}
game start
lobby leave
lobby watch {{table}}
coach retry {{deal}} 1
lobby quick voleny
lobby leave
lobby create voleny
lobby leave
account register {PASSWORD}
account password {PASSWORD} {PASSWORD}
account keys
account tie SHA256:{"A" * 43} {PASSWORD}
account untie SHA256:{"A" * 43}
tournament create nothing
tournament remove {{id}} {{name}}
tournament withdraw {{id}}
tournament standings {{id}}
tournament cancel other
daily play nothing
account delete {PASSWORD}
serv quit""".splitlines()


def commands_not_asked():
    starts = {usage(command).split(" <")[0].split(" [")[0] for command in ROWS}
    return {start for start in starts if not any(line.startswith(start) for line in LINES)}


def ask_everything(spy, **target):
    """All that the spy had heard before, and then each line with its replies."""
    before = ("before", list(spy.heard))
    return [before, *((line, spy.say(line.format(**target))) for line in LINES)]
