export { ACCENTS, accentOf, AgentFace, AgentFaces, type Look } from './agent-face';
export { Confirm } from './confirm';
export * from './format';
export { ButtonLink, TextLink } from './links';
export { Markdown } from './markdown';
export { Page, PageHeader, PageTitle } from './page';
export { EmptyState, ErrorState, Loaded, LoadingState, Notice } from './states';
export { colourOf, labelOf, StatusBadge, StatusDot, type Status } from './status';
export { TimeAgo, useNow } from './time-ago';
