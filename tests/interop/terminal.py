"""Types at a command under `coracle run`, and prints what the command heard."""

import os
import pty
import signal
import sys

COMMAND = """
import signal
heard = {signal.SIGINT, signal.SIGTERM}
signal.pthread_sigmask(signal.SIG_BLOCK, heard)
print("heard", input(), flush=True)
while (number := signal.sigwait(heard)) == signal.SIGINT:
    print("heard", number.name, flush=True)
raise SystemExit(3)
"""

coracle, terminal = pty.fork()
if coracle == 0:
    os.execv(sys.argv[1], [sys.argv[1], "run", "--", sys.executable, "-c", COMMAND])
lines = (line.split("heard ")[1].strip() for line in open(terminal) if "heard " in line)

os.write(terminal, b"hello\n")
print(next(lines))
os.write(terminal, b"\x03")
print(next(lines))
os.kill(coracle, signal.SIGINT)
print(next(lines))
os.kill(coracle, signal.SIGTERM)
try:
    print("again", next(lines))
except (OSError, StopIteration):
    print(os.waitstatus_to_exitcode(os.wait()[1]))
