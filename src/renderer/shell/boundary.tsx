import { Box } from '@mantine/core';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../core/refusal.ts';
import { Failure } from '../components/loaded.tsx';

/** Keeps a fault in one screen from blanking the window. */
export class Boundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    if (!('error' in this.state)) return this.props.children;
    return (
      <Box p="lg">
        <Failure
          error={`This screen could not be shown: ${messageOf(this.state.error)}`}
          onRetry={() => location.reload()}
        />
      </Box>
    );
  }
}
