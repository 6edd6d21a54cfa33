import { Menu, type MenuItemConstructorOptions, type WebContents } from 'electron';
import { downloadDictionary } from './spelling.ts';

export function setApplicationMenu(chooseProject: () => void): void {
  const onMac = (...items: MenuItemConstructorOptions[]): MenuItemConstructorOptions[] =>
    process.platform === 'darwin' ? items : [];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...onMac({ role: 'appMenu' }),
      {
        label: '&File',
        submenu: [
          { label: 'Open Project…', accelerator: 'CmdOrCtrl+O', click: chooseProject },
          ...onMac({ role: 'recentDocuments', submenu: [{ role: 'clearRecentDocuments' }] }),
          {
            label: 'Download the Spelling Dictionary',
            visible: process.platform !== 'darwin',
            click: downloadDictionary,
          },
          { type: 'separator' },
          { role: process.platform === 'darwin' ? 'close' : 'quit' },
        ],
      },
      { role: 'editMenu' },
      {
        label: '&View',
        submenu: [
          { role: 'resetZoom' },
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          { role: 'togglefullscreen' },
        ],
      },
      { role: 'windowMenu' },
    ]),
  );
}

/** Electron has no context menu of its own, and so no way to reach a spelling suggestion. */
export function addContextMenu(contents: WebContents): void {
  contents.on('context-menu', (_event, { dictionarySuggestions, isEditable, selectionText }) => {
    const items: MenuItemConstructorOptions[] = dictionarySuggestions.map((word) => ({
      label: word,
      click: () => contents.replaceMisspelling(word),
    }));
    if (isEditable) items.push({ role: 'cut' }, { role: 'copy' }, { role: 'paste' });
    else if (selectionText) items.push({ role: 'copy' });
    if (items.length) Menu.buildFromTemplate(items).popup();
  });
}
