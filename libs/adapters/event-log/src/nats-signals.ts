import type { Msg, NatsConnection } from '@nats-io/transport-node';
import type { Signals, ThreadDelta } from '#core';
import { subjectOf } from './subjects.js';

const ANSWER_MS = 1000;

export class NatsSignals implements Signals {
  constructor(private readonly connection: NatsConnection) {}

  nudge(mission: string, thread: string): void {
    this.connection.publish(subjectOf('runner', mission, thread));
  }

  attend(mission: string, thread: string, onNudge: () => void): () => void {
    return this.listen(subjectOf('runner', mission, thread), (message) => {
      if (!message.respond()) onNudge();
    });
  }

  isAttended(mission: string, thread: string): Promise<boolean> {
    const asked = this.connection.request(subjectOf('runner', mission, thread), undefined, {
      timeout: ANSWER_MS,
    });
    return asked.then(
      () => true,
      () => false,
    );
  }

  sendDelta(mission: string, delta: ThreadDelta): void {
    this.connection.publish(subjectOf('delta', mission), JSON.stringify(delta));
  }

  onDelta(mission: string, listener: (delta: ThreadDelta) => void): () => void {
    return this.listen(subjectOf('delta', mission), (message) => listener(message.json<ThreadDelta>()));
  }

  sendCoolDown(provider: string, until: number): void {
    this.connection.publish('cooldown', JSON.stringify([provider, until]));
  }

  onCoolDown(listener: (provider: string, until: number) => void): () => void {
    return this.listen('cooldown', (message) => listener(...message.json<[string, number]>()));
  }

  hurry(): void {
    this.connection.publish('hurry');
  }

  onHurry(listener: () => void): () => void {
    return this.listen('hurry', listener);
  }

  private listen(subject: string, listener: (message: Msg) => void): () => void {
    const subscription = this.connection.subscribe(subject, {
      callback: (error, message) => {
        if (!error) listener(message);
      },
    });
    return () => subscription.unsubscribe();
  }
}
