import { homedir, userInfo } from 'node:os';
import path from 'node:path';
import { UsageError } from '../failures.js';
import type { ServicePlan, ServiceSpec } from './service-manager.js';

function xml(text: string): string {
  // The text is not quoted in the message, since it may be a key.
  if (/(?![\t\n\r])\p{Cc}/u.test(text))
    throw new UsageError('A setting or a path holds a control character, which a plist cannot.');
  return text.replace(/[&<>\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function launchdPlan({ suffix, home, command, settings }: ServiceSpec): ServicePlan {
  const name = `musterlog.stack${suffix}`;
  const file = path.join(homedir(), 'Library/LaunchAgents', `${name}.plist`);
  const domain = `gui/${userInfo().uid}`;
  const log = path.join(home, 'logs/service.log');
  const plist = () => `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key><string>${name}</string>
  <key>ProgramArguments</key>
  <array>
${command.map((word) => `    <string>${xml(word)}</string>`).join('\n')}
  </array>
  <key>EnvironmentVariables</key>
  <dict>
${Object.entries(settings)
  .map(([key, value]) => `    <key>${xml(key)}</key><string>${xml(value)}</string>`)
  .join('\n')}
  </dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>ExitTimeOut</key><integer>60</integer>
  <key>StandardOutPath</key><string>${xml(log)}</string>
  <key>StandardErrorPath</key><string>${xml(log)}</string>
</dict>
</plist>
`;
  // It fails where the agent is not loaded, which is as good.
  const stop: ServicePlan['stop'] = [
    { command: ['launchctl', 'bootout', `${domain}/${name}`], otherwise: '' },
  ];
  return {
    name,
    files: [{ path: file, content: plist }],
    start: [...stop, { command: ['launchctl', 'bootstrap', domain, file] }],
    stop,
  };
}
