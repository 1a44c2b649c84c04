import { KnowledgeController } from './knowledge.controller.js';
import { KnowledgeResolver } from './knowledge.resolver.js';
import { LessonsResolver } from './lessons.resolver.js';
import { MissionPartsResolver } from './mission-parts.resolver.js';
import { SkillsController } from './skills.controller.js';
import { SkillContentResolver, SkillsResolver } from './skills.resolver.js';

export const MEMORY_RESOLVERS = [
  LessonsResolver,
  SkillsResolver,
  SkillContentResolver,
  KnowledgeResolver,
  MissionPartsResolver,
];
export const MEMORY_CONTROLLERS = [KnowledgeController, SkillsController];
