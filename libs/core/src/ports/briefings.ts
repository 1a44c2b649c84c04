import type { Mail, Mission, Notice, Seat, ThreadProfile } from '#domain';

/** Turns the mission's state into what agents read. */
export interface Briefings {
  profile(mission: Mission, seat: Seat): ThreadProfile;
  /** Undefined for a notice that only steers the thread. */
  mail(mission: Mission, seat: Seat, notice: Notice): Mail | undefined;
}
