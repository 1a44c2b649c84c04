export { DEMO_MISSION, demoFolder } from './mission.js';
export { demoScript } from './demo-script.js';
