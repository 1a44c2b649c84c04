import { homedir, userInfo } from 'node:os';
import path from 'node:path';
import { UsageError } from '../failures.js';
import type { ServicePlan, ServiceSpec } from './service-manager.js';

/** A unit's value ends with its line, and `%` starts a specifier. */
function unitValue(text: string): string {
  if (/\p{Cc}/u.test(text))
    throw new UsageError(`A unit cannot hold the control character in ${JSON.stringify(text)}.`);
  return text.replaceAll('%', '%%');
}

const argument = (word: string) => `"${unitValue(word).replace(/["\\]/g, '\\$&')}"`;

/** The settings are in a file of their own, since a unit's `Environment=` is shown to every client of the bus. */
export function systemdPlan(
  { suffix, home, command, settings }: ServiceSpec,
  env = process.env,
): ServicePlan {
  const name = `musterlog${suffix}.service`;
  const config = env.XDG_CONFIG_HOME?.startsWith('/') ? env.XDG_CONFIG_HOME : path.join(homedir(), '.config');
  const settingsFile = path.join(home, 'secrets/service.env');
  // The colon turns off `$NAME` in the arguments. EnvironmentFile takes a glob, and no quotes.
  const unit = () => `[Unit]
Description=Musterlog
StartLimitIntervalSec=0

[Service]
ExecStart=:${command.map(argument).join(' ')}
EnvironmentFile=${unitValue(settingsFile).replace(/[\\*?[\]]/g, '\\$&')}
Restart=on-failure
RestartSec=10
KillMode=mixed
TimeoutStopSec=60

[Install]
WantedBy=default.target
`;
  const assignments = () =>
    Object.entries(settings)
      .map(([key, value]) => `${key}="${value.replace(/["\\`$]/g, '\\$&')}"\n`)
      .join('');
  return {
    name,
    files: [
      { path: path.join(config, 'systemd/user', name), content: unit },
      { path: settingsFile, content: assignments },
    ],
    start: [
      { command: ['systemctl', '--user', 'daemon-reload'] },
      { command: ['systemctl', '--user', 'enable', name] },
      { command: ['systemctl', '--user', 'restart', name] },
      {
        command: ['loginctl', '--no-ask-password', 'enable-linger'],
        otherwise: `It runs only while you are logged in. To start it at boot: sudo loginctl enable-linger ${userInfo().username}`,
      },
    ],
    stop: [
      {
        command: ['systemctl', '--user', 'disable', '--now', name],
        otherwise: 'systemd did not stop it. If the stack still runs, use `musterlog down`.',
      },
    ],
  };
}
