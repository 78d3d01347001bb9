### Model-translated from the English.

## Movimiento

move-no-exit = No puedes ir por ahí.
move-where = ¿Ir adónde?
exits-open = { $direction }: { $room }
exits-closed = { $direction }: paso cerrado ({ $door })
exits-unbuilt = { $direction }: aún sin construir
move-leaves = { $name } se va.
move-leaves-towards = { $way ->
    [in] { $name } entra.
    [out] { $name } sale.
    [up] { $name } sube.
    [down] { $name } baja.
   *[other] { $name } se va hacia el { $direction }.
  }
move-leaves-by = { $name } se va por la salida «{ $exit }».
move-arrives = { $name } llega.
move-arrives-from = { $way ->
    [in] { $name } llega desde dentro.
    [out] { $name } llega desde fuera.
    [up] { $name } llega desde arriba.
    [down] { $name } llega desde abajo.
   *[other] { $name } llega desde el { $direction }.
  }
move-room = Una sala no se puede mover.
move-not-from-here = Ese camino no sale de aquí.
move-unbuilt = Ese camino aún no está construido.
move-out-of-instance = Ese camino sale de esta instancia.
move-player-outside-room = Un jugador solo puede estar en una sala.
move-into-field-set = Ese lugar pertenece a una zona de instancias.
move-into-itself = Nada puede meterse dentro de sí mismo.
move-over-quota = Ese lugar no puede abrirse ahora: su dueño tiene demasiadas cosas en el mundo.
move-no-room = No cabe.
move-no-place = No existe el lugar { $place }.
move-overloaded = { $count ->
    [one] Nadie puede llevar más de un objeto de { $builder }.
   *[other] Nadie puede llevar más de { $count } objetos de { $builder }.
  }
move-room-lost = El lugar donde estabas ya no existe, así que te hemos trasladado.

## Puertas de las salidas

doorway-closed = El paso está cerrado ({ $door }).
doorway-swings-open = El paso se abre ({ $door }).
doorway-swings-shut = El paso se cierra ({ $door }).
doorway-clicks = Suena una cerradura ({ $door }).

## Instancias y escenarios

instance-private = Ahí solo puede estar el grupo para el que se creó.
instance-no-way-in = Ese lugar pertenece a una zona de instancias y no tiene otra entrada.
instance-clock = #eTiempo restante: { $time }#n
instance-timed-out = Se acabó el tiempo.
scenario-waiting = El mundo aún se está preparando. Espera aquí, por favor.
scenario-ready = El mundo está listo.

## Grupos

words-party-invite = invitar
words-party-join = unirse, aceptar
words-party-leave = dejar, salir
party-usage = Escribe: { $usage }
party-members = Tu grupo: { $members }.
party-member-leader = { $name } (líder)
party-member-away = { $name } (ausente)
party-member-leader-away = { $name } (líder, ausente)
party-alone = No tienes grupo. Para formar uno, escribe: grupo invitar NOMBRE
party-not-leader = Solo quien lidera tu grupo puede invitar.
party-none = No estás en ningún grupo.
party-leave-done = Dejas el grupo.
party-invite-whom = ¿Invitar a quién?
party-invite-nobody = No hay nadie en el juego que se llame "{ $name }".
party-invite-self = Contigo ya vas siempre.
party-invite-member = Ya está en tu grupo.
party-invite-ignored = { $name } no te escucha.
party-invite-done = Invitas a { $name } a tu grupo.
party-invited = { $name } te invita a un grupo. Para aceptar, escribe: { $command }
party-join-uninvited = Nadie te ha invitado.
party-join-uninvited-by = No tienes ninguna invitación de "{ $name }".
party-join-already = Ya estás en un grupo. Escribe antes: { LINK("grupo dejar") }
party-join-full = Un grupo tiene como mucho { $count } miembros.
party-join-done = Te unes al grupo de { $name }.
party-join-seen = { $name } se une al grupo.
party-leave-seen = { $name } deja el grupo. Lo lidera { $leader }.
party-leave-seen-last = { $name } deja el grupo. Te quedas sin grupo.
party-dropped = No volviste a tiempo tras un reinicio, así que has dejado tu grupo.

## Preguntas de los guiones

words-question-yes = sí, s, vale, claro
words-question-no = no, n
words-choice-yes = sí, aceptar, { odin-accept }
words-choice-no = no, rechazar, { odin-decline }
words-question-back = v, volver
question-prompt-next = [Intro] >
question-prompt-next-or-back = [Intro, o v para volver] >
question-prompt-yes-no = [sí/no] >
question-prompt-menu = [1-{ $count }, o /q] >
question-prompt-number = [{ $range }] >
question-prompt-number-default = [{ $range }, Intro para { $default }] >
question-prompt-text = [tu respuesta, o /q] >
question-prompt-text-default = [tu respuesta, Intro para { $default }, o /q] >
question-default-hidden = la respuesta habitual
question-range-any = un número
question-range-min = al menos { $min }
question-range-max = como mucho { $max }
question-range-between = de { $min } a { $max }
question-button-next = Seguir
question-button-back = Volver
question-button-yes = Sí
question-button-no = No
question-button-skip = Omitir
question-button-leave = Salir
question-button-default = Usar { $default }
question-hint-next = Pulsa Intro para seguir, o escribe /q para terminar.
question-hint-yes-no = Responde sí o no, o escribe /q para terminar.
question-hint-menu = Elige un número del 1 al { $count }, o escribe /q para terminar.
question-several = Eso vale para más de una opción.
question-hint-number = Indica un número entero, o escribe /q para terminar.
question-hint-number-range = Indica un número entero, { $range }, o escribe /q para terminar.
question-hint-text = Usa { $range } caracteres, o escribe /q para terminar.
question-prompt-lines = [una línea, o . para acabar] >
question-button-done = Listo
lines-help = Escribe tus líneas y, al final, un punto en una línea aparte. .p las muestra, .d quita la última, .c las borra y /q lo deja.
lines-so-far = Llevas escrito:
lines-default = Un punto solo conserva este texto, y lo que escribas lo sustituye:
lines-count = Líneas escritas: { $count }.
lines-cut = Es demasiado largo. Líneas conservadas: { $count }. El resto se omite, hasta el punto.
lines-unsent = No se ha enviado nada, porque no cabía todo. Líneas conservadas: { $count }. Otro punto las envía.
lines-too-long = Es demasiado largo. Quita { $excess } caracteres.
lines-over = Esa pregunta ya no está abierta.
conversation-over = La conversación ha terminado.
conversation-lapsed = La conversación ha caducado.
conversation-cut-short = Un reinicio ha interrumpido tu conversación.

## Intercambios

exchange-given = Entregas { $goods }.
exchange-received = Recibes { $goods }.
exchange-gold = { $amount ->
    [one] { $amount } moneda de oro
   *[other] { $amount } monedas de oro
  }

## Objetos de los constructores

mark-text = { $thing }, de { $builder }
mark-name = { $thing } (obra de { $builder })
stray-fades = { $thing } se desvanece.
stray-handed-back = Recuperas { $thing }.

## Guiones que se niegan o fallan

script-refused = Algo lo impide.
script-unanswered = Ahora mismo no se puede hacer eso.
script-failed = Algo ha fallado. Ya se ha avisado a quien construyó esto.

## La cuenta

missed-heading = Mientras no estabas:
display-while-asked = Mientras te preguntan algo, escríbelo con una barra: /pantalla
quit-done = Hasta pronto.
claim-needless = Este juego ya tiene quien lo administre.
claim-no-code = Escribe reclamar y el código que mostró el servidor al arrancar.
claim-wrong-code = Ese no es el código.
claim-done = Ahora administras el juego. Escribe ayuda para ver tus nuevas órdenes.
password-change-cancelled = Tu contraseña no ha cambiado.
password-change-cancel = Cancelar
password-change-ignored = Se ha ignorado el resto de la línea. Las contraseñas se piden de una en una, sin mostrarlas.
password-change-old = Contraseña actual:
password-change-new = Contraseña nueva:
password-change-again = Repite la contraseña nueva:
password-change-wrong = La contraseña actual no es correcta, así que no ha cambiado nada.
password-change-differ = Las contraseñas nuevas no coinciden, así que no ha cambiado nada.
password-change-done = Tu contraseña se ha cambiado.
password-change-interrupted = Un reinicio ha interrumpido el cambio de contraseña. Pulsa Intro y vuelve a empezar.

## Lo que hace el personal, tal como lo leen los jugadores

staff-booted = { $name } te ha expulsado del juego.
staff-booted-because = { $name } te ha expulsado del juego: { $reason }
staff-banned = { $name } te ha prohibido la entrada.
staff-banned-because = { $name } te ha prohibido la entrada: { $reason }
staff-muted = { $name } te ha silenciado.
staff-unmuted = { $name } te ha devuelto la voz.
staff-announces = #e{ $name } anuncia:#n { $text }
staff-makes = { $name } crea { $thing }.
staff-granted = { $role ->
    [admin] { $name } te ha dado el rango de administrador.
    [wizard] { $name } te ha dado el rango de mago.
    [builder] { $name } te ha dado el rango de constructor.
   *[player] { $name } te ha dado el rango de jugador.
  }
staff-area-granted = { $name } te permite construir en { $area }. Para ver su presupuesto, escribe: areas
staff-area-revoked = { $name } te ha retirado { $area }.
