description: People who travel to work or study in a town of 200,000 with hilly streets.
size: 60
seed: 7
segments:
  - name: Students
    weight: 2
    description: They have little money, and their timetables change every term.
    traits:
      age: { min: 18, max: 26 }
      travels by: { bus: 5, bicycle: 3, foot: 2 }
  - name: Parents
    weight: 3
    description: They drop children off on the way.
    traits:
      age: { min: 28, max: 50 }
      children: [1, 2, 3]
      travels by: { car: 7, bus: 2, bicycle: 1 }
  - name: Shift workers
    weight: 1
    traits:
      starts at: ['05:00', '14:00', '22:00']
