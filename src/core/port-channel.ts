/** How the desktop window asks for its port to the backend, and gets it. The window has no other channel. */
export const portChannel = { request: 'limpid:port-request', answer: 'limpid:port' } as const;
