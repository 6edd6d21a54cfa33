import { dialog, type BaseWindow } from 'electron';
import type { DialogRequest } from './messages.ts';

export async function showDialog(window: BaseWindow, request: DialogRequest): Promise<string | null> {
  if (request.kind === 'saveFile') {
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      defaultPath: request.suggestedName,
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    return canceled ? null : filePath;
  }
  const { filePaths } = await dialog.showOpenDialog(
    window,
    request.kind === 'chooseFolder'
      ? { properties: ['openDirectory'] }
      : { properties: ['openFile'], filters: [{ name: 'Limpid project', extensions: ['limpid'] }] },
  );
  return filePaths[0] ?? null;
}
