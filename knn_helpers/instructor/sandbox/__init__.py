"""Running untrusted code confined. It knows nothing of the course: a `Guest` says what to run.

    owner: WorkerFactory -> fork server -> worker, which runs a `runner`
    owner: Worker <------ a line of JSON a message ------> worker

Workers import this package, so it imports nothing heavy.
"""
