export { AccentPicker } from './controls/accent-picker';
export { ModelFlag } from './controls/model-flag';
export { isWholeModel, ModelPicker } from './controls/model-picker';
export { ModesControl } from './controls/modes-control';
export { ReasoningControl } from './controls/reasoning-control';
export { Swatches } from './controls/swatches';
