"""`python -m srgen.runtimes.models DESCRIPTOR` answers the questions that come through it."""

import pickle
import sys
from multiprocessing.connection import Connection

from srgen.errors import SrgenError
from srgen.harness.model_host import Step
from srgen.runtimes.models.session import Session

connection: "Connection[object, object]" = Connection(int(sys.argv[1]))


def _send(message: object) -> None:
    connection.send_bytes(pickle.dumps(message))


session = Session(lambda task: _send(Step(task)))
while True:
    method, arguments = pickle.loads(connection.recv_bytes())
    try:
        _send(getattr(session, method)(*arguments))
    except SrgenError as error:
        _send(SrgenError(str(error)))
