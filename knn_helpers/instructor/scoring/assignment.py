"""What a judge knows before it meets a submission: the tests, the solutions, the examples."""

from knn_helpers.checking.spec import FunctionSpec
from knn_helpers.instructor.authoring import hidden
from knn_helpers.instructor.authoring.master import Master, Task
from knn_helpers.instructor.authoring.specs import function_spec
from knn_helpers.instructor.sandbox.limits import Fault


class Assignment:
    def __init__(self, master: Master) -> None:
        """Proves the tests on the solutions, which also imports all that they need."""
        self.master = master
        self._specs: dict[tuple[str, int], FunctionSpec] = {}
        for task in master.code_tasks:
            for test in task.tests:
                if error := hidden.failure(test, {task.name: master.solutions()[task.name]}):
                    kind = type(error).__name__
                    raise Fault(f"the solution itself fails {test.grade_id} ({kind})")

    def spec(self, task: Task, draws: int) -> FunctionSpec:
        if (task.name, draws) not in self._specs:
            self._specs[task.name, draws] = function_spec(self.master, task, draws)
        return self._specs[task.name, draws]
