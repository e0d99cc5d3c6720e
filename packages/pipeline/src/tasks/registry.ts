import type { Task } from "@shiftwise/datasets";
import { amountsTask } from "./amounts.js";
import { classesTask } from "./classes.js";
import type { LabelTask } from "./task.js";

const TASKS: Readonly<Record<Task, LabelTask>> = { regression: amountsTask, classification: classesTask };

export const taskOf = ({ task }: { readonly task: Task }): LabelTask => TASKS[task];
