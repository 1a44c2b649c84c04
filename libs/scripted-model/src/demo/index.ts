export { DEMO_MISSION, DEMO_MODEL, demoFolder } from './mission.js';
export { demoScript } from './demo-script.js';
