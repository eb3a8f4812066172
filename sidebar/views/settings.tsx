import type { JSX } from 'preact';
import { PRICES_DATE } from '../../src/models/prices.ts';
import { PROVIDERS, typedAddress } from '../../src/models/providers.ts';
import { SETTINGS } from '../../src/records/settings.ts';
import { Button, SettingField, type ViewProps } from './controls.tsx';
import { OldRuns } from './old-runs.tsx';
import { OtherTemplates, Templates } from './welcome.tsx';

export function SettingsView(props: ViewProps): JSX.Element {
  const { session, overview } = props;
  return (
    <>
      <h2>Judging</h2>
      <SettingField {...props} name="sharedRubric" lines={3} />
      <SettingField {...props} name="judgeInstructions" lines={3} />
      <SettingField {...props} name="trustTarget" />
      <h2>Limits</h2>
      {(['spendingCap', 'retries', 'timeoutSeconds', 'runMinutes', 'concurrency'] as const).map((name) => (
        <SettingField key={name} {...props} name={name} />
      ))}
      <SettingField
        {...props}
        name="prices"
        lines={2}
        hint={`${SETTINGS.prices.help}. Catchrate's own list is from ${PRICES_DATE}.`}
      />
      <h2>Your keys</h2>
      {overview.destinations.length === 0 && <p class="hint">None is saved. Add one in the Run view.</p>}
      <ul>
        {overview.destinations.map((destination) => (
          <li key={destination.provider + destination.address} class="figures">
            <span>{typedAddress(destination) || PROVIDERS[destination.provider].name}</span>
            <Button
              kind="link"
              onClick={() => void session.act('Removing the key…', () => session.server('forgetKey', destination))}
            >
              Remove
            </Button>
          </li>
        ))}
      </ul>
      <OldRuns {...props} />
      <h2>Another table</h2>
      <Templates {...props} />
      <OtherTemplates {...props} />
    </>
  );
}
