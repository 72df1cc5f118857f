"""Running any code confined. It knows nothing of the course: a `Guest` says what to run.

    WorkerFactory -> fork server -> worker (`runner`), which its owner sees as a `Worker`

Workers import this package, so it imports nothing heavy.
"""
