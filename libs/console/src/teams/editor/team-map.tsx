import '@xyflow/react/dist/style.css';
import { Box, Text } from '@mantine/core';
import {
  Background,
  Controls,
  Handle,
  Position,
  ReactFlow,
  type Node,
  type NodeChange,
  type NodeProps,
} from '@xyflow/react';
import { Crown } from 'lucide-react';
import { AgentFace, sentenceCase, type Look } from '../../ui';
import classes from '../teams.module.css';
import type { Membership, Places } from './team-draft';

type Placed = Membership & { look: Look; place?: { x: number; y: number } | null };
type MemberNode = Node<{ member: Placed; leads: boolean }>;

const SIZE = { width: 170, height: 54 };

/** An even number, so that the line from above runs down between the members of a level that takes several rows. */
const MOST_IN_A_ROW = 4;

function rowsOf(level: Placed[]): { members: Placed[]; span: number }[] {
  if (level.length <= MOST_IN_A_ROW + 1) return [{ members: level, span: level.length }];
  const rows = Map.groupBy(level, (_, index) => Math.floor(index / MOST_IN_A_ROW));
  return [...rows.values()].map((members) => ({ members, span: MOST_IN_A_ROW }));
}

function MemberBox({ data: { member, leads } }: NodeProps<MemberNode>) {
  return (
    <div className={classes.node}>
      <Handle type="target" position={Position.Top} />
      <AgentFace agent={{ ...member.look, face: member.icon ?? member.look.face }} size={30} decorative />
      <Box flex={1} miw={0}>
        <Text size="sm" fw={500} lh={1.4} truncate>
          {member.look.name}
        </Text>
        <Text size="xs" c="dimmed" lh={1.4}>
          {leads ? 'Lead' : sentenceCase(member.role)}
        </Text>
      </Box>
      {leads && <Crown size={14} color="var(--tone-amber)" />}
      <Handle type="source" position={Position.Bottom} />
    </div>
  );
}

const NODE_TYPES = { member: MemberBox };

interface Props {
  members: Placed[];
  lead: string | null;
  onMove: (places: Places) => void;
  onLink: (agent: string, reportsTo: string) => void;
}

export default function TeamMap({ members, lead, onMove, onLink }: Props) {
  const superiorOf = ({ agent, reportsTo }: Placed) => (agent === lead ? null : (reportsTo ?? lead));
  const depthOf = (member: Placed): number => {
    const above = members.find(({ agent }) => agent === superiorOf(member));
    return above ? depthOf(above) + 1 : 0;
  };
  const levels = [...Map.groupBy(members, depthOf)].sort(([one], [other]) => one - other);
  const rows = levels.flatMap(([, level]) => rowsOf(level));
  const nodes = rows.flatMap((row, depth) =>
    row.members.map((member, index): MemberNode => ({
      id: member.agent,
      type: 'member',
      ariaLabel: member.look.name,
      measured: SIZE,
      position: member.place ?? {
        x: (index - row.span / 2) * (SIZE.width + 24),
        y: depth * (SIZE.height + 56),
      },
      data: { member, leads: member.agent === lead },
    })),
  );
  const edges = members.flatMap((member) => {
    const source = superiorOf(member);
    return source
      ? {
          id: member.agent,
          source,
          target: member.agent,
          type: 'smoothstep',
          pathOptions: { stepPosition: 1 },
        }
      : [];
  });
  function follow(changes: Iterable<NodeChange<MemberNode>>) {
    const moved = [...changes].flatMap((change) =>
      change.type === 'position' && change.position ? [[change.id, change.position] as const] : [],
    );
    if (moved.length > 0) onMove(Object.fromEntries(moved));
  }

  return (
    <div className={classes.map}>
      <ReactFlow
        aria-label="Who reports to whom"
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        fitView
        fitViewOptions={{ maxZoom: 1 }}
        minZoom={0.2}
        zoomOnScroll={false}
        preventScrolling={false}
        edgesFocusable={false}
        deleteKeyCode={null}
        onNodesChange={follow}
        onConnect={({ source, target }) => onLink(target, source)}
      >
        <Background />
        <Controls showInteractive={false} />
      </ReactFlow>
    </div>
  );
}
