import { writeFile } from 'node:fs/promises';
import { constants, setPriority } from 'node:os';

/**
 * The models take every core that they can get, and must still give way to a window. Linux shares the
 * cores among sessions before it looks at priorities, so a process that leads one lowers that too.
 */
export async function giveWay(pid: number, { leadsSession = false } = {}): Promise<void> {
  const priority = constants.priority.PRIORITY_BELOW_NORMAL;
  try {
    setPriority(pid, priority);
    if (leadsSession) await writeFile(`/proc/${pid}/autogroup`, String(priority));
  } catch {
    // Where the system does not allow it, only the window's speed suffers.
  }
}
