description: >
  A hardware shop. Buy stock by adding to /stock and taking its price from /cash: bolts cost 2 and nuts 1.
  Keep at least 20 of each. Sleep until something happens, and finish once the shop has closed.
state:
  open: true
  cash: 150
  stock: { bolts: 25, nuts: 40 }
schema:
  type: object
  required: [cash, stock]
  properties:
    cash: { type: number, minimum: 0 }
    stock: { type: object, additionalProperties: { type: integer, minimum: 0 } }
events:
  - name: A builder buys bolts
    afterSeconds: 60
    changes:
      - { op: add, path: /stock/bolts, value: -18 }
      - { op: add, path: /cash, value: 54 }
  - name: Closing time
    afterSeconds: 180
    changes:
      - { op: set, path: /open, value: false }
