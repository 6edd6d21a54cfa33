export interface Keychain {
  read(account: string): Promise<string | null>;
  write(account: string, key: string): Promise<void>;
  remove(account: string): Promise<void>;
}

async function entry(account: string): Promise<import('@napi-rs/keyring').AsyncEntry> {
  const { AsyncEntry } = await import('@napi-rs/keyring');
  // Linux would otherwise fall back to the kernel's keyring, which forgets at the next log-out.
  return new AsyncEntry('Limpid', account, { linux: { store: 'secret-service' } });
}

/** Each call rejects where the system has no keychain, as on most Linux servers. */
export const systemKeychain: Keychain = {
  read: async (account) => (await entry(account)).getPassword(),
  write: async (account, key) => (await entry(account)).setPassword(key),
  remove: async (account) => void (await (await entry(account)).deleteCredential()),
};
