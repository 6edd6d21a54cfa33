import { checkedAddress, type Endpoint, endpointSchema } from './endpoint.ts';

export const ENVIRONMENT_NAMES = { openai: 'environment', azure: 'azure-environment' };

/** A key alone sets up nothing: Limpid never assumes a host. Azure comes first, as the more specific. */
export function environmentEndpoints(env: NodeJS.ProcessEnv): { endpoint: Endpoint; key: string }[] {
  const variables = [
    { kind: 'azure', address: 'AZURE_OPENAI_ENDPOINT', key: 'AZURE_OPENAI_API_KEY' },
    { kind: 'openai', address: 'OPENAI_BASE_URL', key: 'OPENAI_API_KEY' },
  ] as const;
  return variables
    .filter(({ address }) => env[address]?.trim())
    .map(({ kind, address, key }) => ({
      key: env[key] ?? '',
      endpoint: endpointSchema.parse({
        name: ENVIRONMENT_NAMES[kind],
        kind,
        url: checkedAddress(env[address]!, address),
        apiVersion: env.OPENAI_API_VERSION || env.AZURE_OPENAI_API_VERSION || undefined,
      }),
    }));
}
