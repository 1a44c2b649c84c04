export const teamsRoutes = [] as const;
