import type { FromEngine, ToEngine } from '../../../engine/protocol.ts';

export type DialogRequest =
  { kind: 'openProject' | 'chooseFolder' } | { kind: 'saveFile'; suggestedName: string };

/** From the desktop's main process to the backend. `connect` carries a window's port. */
export type ToBackend =
  | { type: 'connect' }
  | { type: 'open'; path: string }
  | { type: 'close' }
  | { type: 'dialog-closed'; id: number; path: string | null }
  | { type: 'engine-message'; id: number; message: FromEngine }
  | { type: 'engine-exit'; id: number };

/** Only the main process can show a dialog or start a utility process, so the backend asks it to. */
export type FromBackend =
  | { type: 'opened'; path: string; projectId: string }
  | { type: 'not-opened'; reason: string }
  | { type: 'dialog'; id: number; request: DialogRequest }
  | { type: 'engine-start'; id: number }
  | { type: 'engine-post'; id: number; message: ToEngine }
  | { type: 'engine-kill'; id: number };
