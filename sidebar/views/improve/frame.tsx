import type { JSX } from 'preact';
import type { View } from '../../session.ts';
import type { ViewProps } from '../controls.tsx';
import { Titled } from '../controls.tsx';
import type { ImproveProps } from './improve.tsx';

/** Makes a view of a body that needs the overview's `improvement`, with its title and the way back. */
export function improveFrame(
  title: string,
  back: View,
  Body: (props: ImproveProps) => JSX.Element,
): (props: ViewProps) => JSX.Element {
  return (props) => {
    const { session, overview } = props;
    return (
      <>
        <Titled title={title} onBack={() => session.go(back)} />
        {overview.improvement && <Body {...props} improvement={overview.improvement} />}
      </>
    );
  };
}
