import { session, type Session } from 'electron';
import { studioAddress } from './addresses.ts';

/**
 * On Windows and Linux, Electron fetches a spelling dictionary from Chromium's servers as soon as it starts.
 * Limpid contacts nobody unasked, so the download is pointed at nothing. One fetched earlier is still used.
 */
export function holdDictionaryDownload(created: Session): void {
  created.setSpellCheckerDictionaryDownloadURL(`${studioAddress}no-dictionaries/`);
}

export function downloadDictionary(): void {
  const { defaultSession } = session;
  defaultSession.setSpellCheckerDictionaryDownloadURL('');
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setSpellCheckerLanguages(['en-GB', 'en-US']);
}
