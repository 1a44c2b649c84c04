import { z } from 'zod';

const criteria = z.array(z.string());

export const Task = z.object({ id: z.string(), title: z.string(), brief: z.string(), criteria });

export const SCHEMAS = {
  submit_plan: z.object({ criteria, tasks: z.array(Task) }),
  finish_mission: z.object({ deliverable: z.string() }),
  read_whiteboard: z.object({ name: z.string() }),
  read_file: z.object({ path: z.string() }),
  submit_work: z.object({ summary: z.string() }),
  read_submission: z.object({}),
  submit_verdict: z.object({
    verdict: z.enum(['pass', 'fail']),
    findings: z.array(
      z.object({ criterion: z.number(), met: z.boolean(), evidence: criteria, note: z.string() }),
    ),
  }),
};

export const described = (name: keyof typeof SCHEMAS) => ({ name, description: name.replace('_', ' ') });
