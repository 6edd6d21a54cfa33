import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BrowserWindow, dialog, nativeTheme, net, protocol, session } from 'electron';
import { securityHeaders } from '../content-policy.ts';
import { isStudio, rendererFile, scheme, studioAddress } from './addresses.ts';
import { addContextMenu } from './menus.ts';

const bundles = join(import.meta.dirname, '..');

/** Serves the renderer from its own scheme, since `file:` pages may read any file. */
export function prepareSession(): void {
  protocol.handle(scheme, async ({ url }) => {
    const path = rendererFile(join(bundles, 'renderer'), url);
    if (!path) return new Response(null, { status: 404 });
    const file = await net.fetch(pathToFileURL(path).href);
    return new Response(file.body, { headers: { ...Object.fromEntries(file.headers), ...securityHeaders } });
  });
  const isAllowed = (permission: string, url: string): boolean =>
    permission === 'clipboard-sanitized-write' && isStudio(url);
  session.defaultSession.setPermissionRequestHandler((contents, permission, answer) =>
    answer(isAllowed(permission, contents.getURL())),
  );
  session.defaultSession.setPermissionCheckHandler((contents, permission) =>
    isAllowed(permission, contents?.getURL() ?? ''),
  );
}

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    width: 1360,
    height: 860,
    minWidth: 640,
    minHeight: 420,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#191e24' : '#ffffff',
    webPreferences: {
      preload: join(bundles, 'preload', 'preload.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
    },
  });
  const contents = window.webContents;
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.on('will-navigate', (event) => {
    // A reload counts as a navigation too.
    if (!isStudio(event.url)) event.preventDefault();
  });
  // Electron shows nothing when a page objects to closing: the window would just stay open.
  contents.on('will-prevent-unload', (event) => {
    const message = 'Some of your typing has not been saved yet.';
    const buttons = ['Stay', 'Close anyway'];
    if (dialog.showMessageBoxSync(window, { type: 'warning', message, buttons, cancelId: 0 }) === 1)
      event.preventDefault();
  });
  addContextMenu(contents);
  // Opening a project may cut this load short, and it then rejects.
  window.loadURL(studioAddress).catch(() => undefined);
  return window;
}
