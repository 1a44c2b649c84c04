import { Graph, layout } from '@dagrejs/dagre';
import { useMemo } from 'react';
import { AgentFace, colourOf, labelOf, StatusDot, type Look, type Status } from '../ui';
import classes from './task-graph.module.css';

export interface GraphTask {
  id: string;
  title: string;
  dependsOn: readonly string[];
  agent: Look;
  state?: Status;
}

interface Point {
  x: number;
  y: number;
}

const SIZE = { width: 184, height: 56 };

/** Through each bend, leaving and arriving level. */
function curveThrough(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const from = points[index - 1];
      return from ? `C${(from.x + x) / 2},${from.y} ${(from.x + x) / 2},${y} ${x},${y}` : `M${x},${y}`;
    })
    .join('');
}

/** A dependency that is not among the tasks is left out. */
function arrange(links: [string, string[]][]) {
  const graph = new Graph<
    { rankdir: 'LR'; nodesep: number; ranksep: number; width?: number; height?: number },
    typeof SIZE & Partial<Point>,
    { points?: Point[] }
  >();
  graph.setGraph({ rankdir: 'LR', nodesep: 12, ranksep: 44 });
  // Nodes are named by number, since the library keeps them in plain objects, and a task may be called "constructor".
  const numbers = new Map(links.map(([id], index) => [id, `n${index}`]));
  for (const name of numbers.values()) graph.setNode(name, { ...SIZE });
  for (const [index, [, dependsOn]] of links.entries())
    for (const from of dependsOn.flatMap((id) => numbers.get(id) ?? [])) graph.setEdge(from, `n${index}`, {});
  layout(graph);
  const side = (name: string, sign: number): Point => {
    const { x = 0, y = 0 } = graph.node(name);
    return { x: x + (sign * SIZE.width) / 2, y };
  };
  return {
    width: graph.graph().width,
    height: graph.graph().height,
    corners: links
      .map((_, index) => side(`n${index}`, -1))
      .map(({ x, y }) => ({ left: x, top: y - SIZE.height / 2 })),
    paths: graph.edges().map((edge) => {
      const bends = graph.edge(edge).points?.slice(2, -2) ?? [];
      return curveThrough([side(edge.v, 1), ...bends, side(edge.w, -1)]);
    }),
  };
}

/** Tasks from left to right in the order of their dependencies. It scrolls, and never takes over the wheel. */
export function TaskGraph({ tasks, onSelect }: { tasks: GraphTask[]; onSelect?: (id: string) => void }) {
  const links = JSON.stringify(tasks.map(({ id, dependsOn }) => [id, dependsOn]));
  const { width, height, corners, paths } = useMemo(
    () => arrange(JSON.parse(links) as [string, string[]][]),
    [links],
  );
  if (tasks.length === 0) return null;
  const Node = onSelect ? 'button' : 'div';
  return (
    <div className={classes.viewport} role="group" aria-label="Task graph" tabIndex={0}>
      <div className={classes.canvas} style={{ width, height }}>
        <svg width={width} height={height} aria-hidden>
          {paths.map((path, index) => (
            <path key={index} d={path} />
          ))}
        </svg>
        {tasks.map(({ id, title, agent, state }, index) => (
          <Node
            key={id}
            className={classes.node}
            style={{ ...SIZE, ...corners[index], '--tone': state && colourOf(state) }}
            title={title}
            onClick={onSelect && (() => onSelect(id))}
          >
            <span className={classes.title}>{title}</span>
            <span className={classes.detail}>
              <AgentFace agent={agent} size={18} decorative />
              <span className={classes.name}>{agent.name}</span>
              {state && <StatusDot status={state} decorative />}
              {state && labelOf(state)}
            </span>
          </Node>
        ))}
      </div>
    </div>
  );
}
