import { ActionIcon, Tooltip } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import { MessagesSquare } from 'lucide-react';
import { graphql, useLive } from '../api';

const MissionDesk = graphql(`
  query MissionDesk($id: ID!) {
    mission(id: $id) {
      id
      deskConversation
    }
  }
`);

/** Leads to the conversation that started the mission, or else to a new one with the team. */
export function ChatTool({ team, mission }: { team?: string; mission?: string }) {
  const navigate = useNavigate();
  const conversationId = useLive(MissionDesk, { id: mission ?? '' }, { pause: !mission, once: true }).data
    ?.mission?.deskConversation;
  if (!conversationId && !team) return null;
  const label = conversationId ? 'Open its chat' : 'Chat with the lead';
  const open = () =>
    conversationId
      ? navigate({ to: '/chat/$conversationId', params: { conversationId } })
      : navigate({ to: '/chat/new', search: { team } });
  return (
    <Tooltip label={label}>
      <ActionIcon variant="default" size={30} aria-label={label} onClick={() => void open()}>
        <MessagesSquare size={15} />
      </ActionIcon>
    </Tooltip>
  );
}
