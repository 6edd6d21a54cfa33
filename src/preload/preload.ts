import { ipcRenderer } from 'electron';
import { portChannel } from '../core/port-channel.ts';

// A port cannot cross the context bridge, but it can be posted to the page.
window.addEventListener('message', ({ source, data }) => {
  if (source === window && data === portChannel.request) ipcRenderer.send(portChannel.request);
});
ipcRenderer.on(portChannel.answer, ({ ports }) => window.postMessage(portChannel.answer, '/', ports));
